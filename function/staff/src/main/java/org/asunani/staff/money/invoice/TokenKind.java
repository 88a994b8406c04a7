package org.asunani.staff.money.invoice;

import org.asunani.staff.base.text.Message;

/** The kinds of token that a provider prices apart. No token is of two kinds. */
public enum TokenKind {
  /** Without the cached part. */
  INPUT,
  CACHED,
  /** With thinking. */
  OUTPUT;

  public Message label() {
    return Message.naming("invoice.token", this);
  }
}

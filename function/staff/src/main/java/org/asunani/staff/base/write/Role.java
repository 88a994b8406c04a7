package org.asunani.staff.base.write;

import org.asunani.staff.base.text.Message;

/** What a member of staff may do. No role includes another; one person may hold several. */
public enum Role {
  ADMIN,
  FINANCE,
  TEACHER,
  SAFEGUARDING;

  /** Whether it is held in one school, and not for the whole board. */
  public boolean isPerSchool() {
    return this == TEACHER || this == SAFEGUARDING;
  }

  public Message label() {
    return Message.naming("write.role", this);
  }
}

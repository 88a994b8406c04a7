package org.asunani.staff.base.mail;

/** A plain-text mail to one person. */
public record Mail(String recipient, String subject, String body) {}

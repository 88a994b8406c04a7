package org.asunani.help;

/** Somewhere a student can turn to. {@code contact} is a phone number, an address or a room. */
public record Helpline(String name, String contact, String hours) {}

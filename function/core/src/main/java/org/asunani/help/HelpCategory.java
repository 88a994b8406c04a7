package org.asunani.help;

/** What a call for help is about. This, the class and the time are all that is recorded. */
public enum HelpCategory {
  SELF_HARM,
  EATING,
  ABUSE,
  BULLYING,
  SEXUAL,
  FRIEND,
  OTHER
}

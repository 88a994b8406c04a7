package org.asunani.emulator;

/**
 * Token counts as Gemini reports them: cached tokens are inside the prompt, and thinking is outside
 * the answer. They are not checked, so that a script can report what cannot be true.
 */
public record Tokens(long prompt, long cached, long answer, long thinking) {
  public static final Tokens NONE = new Tokens(0, 0, 0, 0);

  public static Tokens of(long prompt, long answer) {
    return new Tokens(prompt, 0, answer, 0);
  }

  public long output() {
    return answer + thinking;
  }
}

package org.asunani.student.model;

/**
 * What a call is billed for.
 *
 * @param inputTokens the whole prompt, cached tokens included
 * @param outputTokens the answer and the thinking together
 */
public record TokenUsage(long inputTokens, long cachedTokens, long outputTokens) {
  public static final TokenUsage NONE = new TokenUsage(0, 0, 0);

  public TokenUsage {
    if (cachedTokens < 0 || cachedTokens > inputTokens || outputTokens < 0) {
      throw new IllegalArgumentException(
          "impossible usage: %d in, %d cached, %d out"
              .formatted(inputTokens, cachedTokens, outputTokens));
    }
  }
}

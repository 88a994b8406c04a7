package org.asunani.text;

/** Sizes in UTF-8. A lone surrogate counts as the three bytes of its replacement character. */
public final class Bytes {
  private Bytes() {}

  public static int of(CharSequence text) {
    return of(text, 0, text.length());
  }

  public static int of(CharSequence text, int start, int end) {
    int bytes = 0;
    for (int i = start; i < end; ) {
      int codePoint = Character.codePointAt(text, i);
      bytes += of(codePoint);
      i += Character.charCount(codePoint);
    }
    return bytes;
  }

  private static int of(int codePoint) {
    return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  }

  /** Where the longest run of whole characters from {@code start} ends that fits the size. */
  public static int endWithin(String text, int start, int maxBytes) {
    int end = start;
    for (int left = maxBytes; end < text.length(); ) {
      int codePoint = text.codePointAt(end);
      left -= of(codePoint);
      if (left < 0) {
        break;
      }
      end += Character.charCount(codePoint);
    }
    return end;
  }

  public static String cut(String text, int maxBytes) {
    return text.substring(0, endWithin(text, 0, maxBytes));
  }
}

package org.asunani.staff.files.attachment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import net.coobird.thumbnailator.util.exif.ExifUtils;
import net.coobird.thumbnailator.util.exif.Orientation;
import org.jspecify.annotations.Nullable;

/**
 * What a picture's headers say, which ImageIO does not tell before it has spent the memory and
 * time.
 *
 * @param scans each is a pass over the whole picture
 * @param heldWhole whether the decoder keeps all of it outside the heap, as for a progressive one
 */
record Outline(int scans, boolean heldWhole, int colours, @Nullable Orientation orientation) {
  private static final int MAX_EXIF_BYTES = 1 << 16;

  /** Its Exif is a JPEG's, without the heading. */
  static Outline ofPng(byte[] file) {
    int at = Bytes.indexOf(file, "eXIf".getBytes(ISO_8859_1));
    byte[] exif = at < 0 ? new byte[0] : Arrays.copyOfRange(file, at + 4, at + MAX_EXIF_BYTES);
    byte[] headed = Bytes.concat("Exif\0\0".getBytes(ISO_8859_1), exif);
    return new Outline(1, false, 3, orientationIn(headed));
  }

  /** Throws if the file is cut short. What follows the picture, such as a video, is not read. */
  static Outline ofJpeg(byte[] file) {
    int scans = 0;
    int colours = 0;
    boolean heldWhole = false;
    Orientation orientation = null;
    int at = 2;
    while (file[at] != (byte) 0xFF || file[at + 1] != (byte) 0xD9) {
      int marker = file[at] == (byte) 0xFF ? file[at + 1] & 0xFF : 0;
      if (marker < 0xC0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD8)) {
        at++; // Picture data, padding, or a marker with no segment.
        continue;
      }
      int end = at + 2 + ByteBuffer.wrap(file).getChar(at + 2);
      if (marker <= 0xC2) { // The frame's header.
        colours = file[at + 9];
        heldWhole |= marker == 0xC2;
      } else if (marker == 0xDA) { // A scan, which may be of only some of the colours.
        scans++;
        heldWhole |= file[at + 4] < colours;
      } else if (marker == 0xE1 && new String(file, at + 4, 4, ISO_8859_1).equals("Exif")) {
        orientation = orientationIn(Arrays.copyOfRange(file, at + 4, end));
      }
      at = end;
    }
    return new Outline(scans, heldWhole, colours, orientation);
  }

  private static @Nullable Orientation orientationIn(byte[] exif) {
    try {
      return ExifUtils.getOrientationFromExif(exif);
    } catch (RuntimeException damaged) {
      return null; // There is none, or it is damaged. The picture itself may be whole.
    }
  }
}

package org.asunani.staff.link;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;

/**
 * A QR code as an SVG path, which prints sharp at any size.
 *
 * @param size its side, in modules, with the blank margin that scanners need
 */
public record QrCode(int size, String path) {
  private static final int MARGIN = 4;

  static QrCode of(String text) {
    ByteMatrix modules;
    try {
      // Still scans with a quarter of it lost to a drawing pin or a crease.
      modules = Encoder.encode(text, ErrorCorrectionLevel.Q).getMatrix();
    } catch (WriterException e) {
      throw new IllegalArgumentException("The address is too long for a QR code", e);
    }
    var path = new StringBuilder();
    for (int y = 0; y < modules.getHeight(); y++) {
      for (int x = 0; x < modules.getWidth(); x++) {
        if (modules.get(x, y) == 1) {
          path.append('M').append(x + MARGIN).append(' ').append(y + MARGIN).append("h1v1h-1z");
        }
      }
    }
    return new QrCode(modules.getWidth() + 2 * MARGIN, path.toString());
  }
}

package org.asunani.staff.files.attachment;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.coobird.thumbnailator.Thumbnails;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import org.asunani.staff.base.input.Refusal;

/** Draws a JPEG or a PNG again as a small, upright JPEG. Only its pixels are carried over. */
final class Photo {
  private static final int MAX_MEGAPIXELS = 70;
  private static final int MAX_SIDE = 30_000;

  /** At up to six bytes a pixel, outside the heap. Cameras write no such files. */
  private static final int MAX_MEGAPIXELS_HELD_WHOLE = 25;

  private static final int MAX_SCANS = 20;
  private static final double DECODED_PIXELS = 13e6;

  /** An A4 page at 200 dots an inch. */
  private static final double KEPT_PIXELS = 4e6;

  /** The decoder fills in what it cannot read, and only warns. Its other warnings are harmless. */
  private static final Pattern LOST_PIXELS = Pattern.compile("premature|Huffman|instead of RST");

  static {
    System.setProperty("java.awt.headless", "true");
    ImageIO.setUseCache(false);
  }

  private Photo() {}

  /** {@code format} is JPEG, JPG or PNG, and {@code name} is for refusals. */
  static byte[] redraw(String name, byte[] file, String format) {
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    try (var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      Outline outline = format.equals("PNG") ? Outline.ofPng(file) : Outline.ofJpeg(file);
      reader.setInput(input, /* seekForwardOnly= */ true, /* ignoreMetadata= */ true);
      BufferedImage whole = onWhite(decode(name, reader, outline));
      double scale = Math.sqrt(KEPT_PIXELS / whole.getWidth() / whole.getHeight());
      var small = Thumbnails.of(whole).scale(Math.min(1, scale));
      if (outline.orientation() != null) {
        small.addFilter(ExifFilterUtils.getFilterForOrientation(outline.orientation()));
      }
      var jpeg = new ByteArrayOutputStream();
      small.outputFormat("jpg").outputQuality(0.8).toOutputStream(jpeg);
      return jpeg.toByteArray();
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw Refusal.invalid("file", "attachment.damaged", name);
    } finally {
      reader.dispose();
    }
  }

  private static BufferedImage decode(String name, ImageReader reader, Outline outline)
      throws IOException {
    double pixels = (double) reader.getWidth(0) * reader.getHeight(0);
    int most = outline.heldWhole() ? MAX_MEGAPIXELS_HELD_WHOLE : MAX_MEGAPIXELS;
    if (pixels > most * 1e6 || Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_SIDE) {
      throw Refusal.invalid("file", "attachment.too_many_pixels", name, most, MAX_SIDE);
    } else if (outline.colours() > 3) {
      throw Refusal.invalid("file", "attachment.other_kind", name, "CMYK JPEG");
    } else if (outline.scans() > MAX_SCANS) {
      throw new IOException("Too many scans");
    }
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    // A 16-bit PNG takes twice the memory for each pixel.
    int weight = reader.getImageTypes(0).next().getColorModel().getPixelSize() > 32 ? 2 : 1;
    int step = (int) Math.ceil(Math.sqrt(weight * pixels / DECODED_PIXELS));
    ImageReadParam fewer = reader.getDefaultReadParam();
    fewer.setSourceSubsampling(step, step, 0, 0);
    BufferedImage picture = reader.read(0, fewer);
    if (warnings.stream().anyMatch(LOST_PIXELS.asPredicate())) {
      throw new IOException("Part of the picture is lost");
    }
    return picture;
  }

  /** JPEG has no transparency, which would otherwise turn black. */
  private static BufferedImage onWhite(BufferedImage picture) {
    var flat =
        new BufferedImage(picture.getWidth(), picture.getHeight(), BufferedImage.TYPE_INT_RGB);
    flat.createGraphics().drawImage(picture, 0, 0, Color.WHITE, null);
    return flat;
  }
}

package org.asunani.student.render;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;

/**
 * How far a text has come.
 *
 * @param missing the kinds that the school wants and has not got, and that have a try left
 * @param paidFor what calls have written so far, by the hash of its part
 */
record RenderProgress(Original text, List<String> missing, Map<String, List<Rendering>> paidFor) {
  /** For the first part that lacks anything. */
  Optional<RenderRequest> nextRequest() {
    return Parts.split(text).stream()
        .map(part -> new RenderRequest(part, lackedBy(part)))
        .filter(request -> !request.kinds().isEmpty())
        .findFirst();
  }

  /** The kinds that every part has. */
  List<Rendering> finished() {
    List<Original> parts = Parts.split(text);
    return missing.stream()
        .map(kind -> parts.stream().flatMap(part -> written(part, kind).stream()).toList())
        .filter(written -> !written.isEmpty() && written.size() == parts.size())
        .map(written -> Parts.join(parts, written))
        .toList();
  }

  private List<String> lackedBy(Original part) {
    return missing.stream().filter(kind -> written(part, kind).isEmpty()).toList();
  }

  private Optional<Rendering> written(Original part, String kind) {
    return paidFor.getOrDefault(part.hash(), List.of()).stream()
        .filter(rendering -> rendering.kind().equals(kind))
        .findFirst();
  }
}

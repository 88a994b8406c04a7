package org.asunani.student.classroom;

import org.asunani.privacy.Masker;
import org.asunani.student.search.ClassNotices;
import org.jspecify.annotations.Nullable;

/**
 * What one class may see at one moment.
 *
 * @param view the hash that names all of this, if that is known
 */
public record Classroom(
    ClassFacts facts, ClassNotices notices, Masker masker, @Nullable String view) {}

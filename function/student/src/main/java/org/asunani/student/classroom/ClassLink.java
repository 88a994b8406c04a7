package org.asunani.student.classroom;

import com.google.common.hash.HashCode;
import java.util.UUID;
import org.asunani.school.SchoolId;

/** What never changes about a link. Whether it is still live is always read afresh. */
public record ClassLink(SchoolId school, UUID id, String className, HashCode codeHash) {}

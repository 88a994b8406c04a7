package org.asunani.offenders.here;

import org.asunani.offenders.there.There;

/** Half of a cycle between two packages. */
public record Here(There there) {}

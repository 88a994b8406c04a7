package org.asunani.offenders.there;

import org.asunani.offenders.here.Here;

/** The other half of the cycle. */
public record There(Here here) {}

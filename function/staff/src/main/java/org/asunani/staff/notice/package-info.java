/**
 * A notice's one store, what teachers do to it, and showing them who sees it by core's {@link
 * org.asunani.notice.Visibility}.
 */
package org.asunani.staff.notice;

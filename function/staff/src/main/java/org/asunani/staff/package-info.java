/** The staff function's entry points, which put the features together: console and sweep. */
package org.asunani.staff;

package org.asunani.staff.files;

/** The order of the numbers in a date such as 1/2/2027. */
public enum DateOrder {
  YMD,
  MDY,
  DMY
}

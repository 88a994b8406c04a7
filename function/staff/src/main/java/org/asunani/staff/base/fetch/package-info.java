/** Fetches a published calendar or sheet, from the hosts that the operator allows. */
package org.asunani.staff.base.fetch;

/** The prices of the models, and the page on which admins set them. */
package org.asunani.staff.money.price;

/** Amounts in the deployment's currency, and its rate to the US dollar. */
package org.asunani.money;

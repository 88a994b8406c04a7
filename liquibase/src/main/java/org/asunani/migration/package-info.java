/** Creates the roles and applies the changelog, which is in resources/changelog. */
package org.asunani.migration;

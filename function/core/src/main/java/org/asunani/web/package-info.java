/** Cookies and bundled files, as both functions handle them. */
package org.asunani.web;

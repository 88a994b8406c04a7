/** The asunani command, with a class for each of its subcommands. */
package org.asunani.cli;

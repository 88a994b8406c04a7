/** A stand-in for a model provider, which quotes notices or plays a script. */
package org.asunani.emulator;

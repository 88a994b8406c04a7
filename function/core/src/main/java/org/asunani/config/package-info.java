/** The environment's settings, and how a process starts, refuses to start and stops. */
package org.asunani.config;

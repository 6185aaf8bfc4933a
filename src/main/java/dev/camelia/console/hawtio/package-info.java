/** Hawtio's pages, and the part of JMX that they may reach. */
@NullMarked
package dev.camelia.console.hawtio;

import org.jspecify.annotations.NullMarked;

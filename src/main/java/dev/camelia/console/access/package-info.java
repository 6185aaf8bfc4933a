/** Who may reach what on the service's ports. */
@NullMarked
package dev.camelia.console.access;

import org.jspecify.annotations.NullMarked;

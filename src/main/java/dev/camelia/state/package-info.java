/** The only SQL on Camelia's own database. Each table class works inside one transaction on one pipeline. */
@NullMarked
package dev.camelia.state;

import org.jspecify.annotations.NullMarked;

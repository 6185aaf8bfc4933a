/** Fernwick, an invented outdoor shop that writes SFCC exports: small for the demo, and of any size for the benchmark. */
@NullMarked
package dev.camelia.demo;

import org.jspecify.annotations.NullMarked;

/** The platform's XML files, and the mirror entries that they become. */
@NullMarked
package dev.camelia.source.sfcc.export;

import org.jspecify.annotations.NullMarked;

/** What the configuration says about an SFCC source. */
@NullMarked
package dev.camelia.source.sfcc.settings;

import org.jspecify.annotations.NullMarked;

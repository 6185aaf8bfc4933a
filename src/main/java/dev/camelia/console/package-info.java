/** The web console: server-rendered pages for operators and merchandisers. */
@NullMarked
package dev.camelia.console;

import org.jspecify.annotations.NullMarked;

/** Watches the running pipelines for charts, metrics and alerts. */
@NullMarked
package dev.camelia.console.monitor;

import org.jspecify.annotations.NullMarked;

/** The feed source: snapshots and deltas of ready-made records. */
@NullMarked
package dev.camelia.source.feed;

import org.jspecify.annotations.NullMarked;

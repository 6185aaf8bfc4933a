/** Kentico's IndexSync blobs: one JSON file of ready-made records for each root item. */
@NullMarked
package dev.camelia.source.kontent;

import org.jspecify.annotations.NullMarked;

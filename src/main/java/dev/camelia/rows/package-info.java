/** Streams the rows of a CSV, JSON, NDJSON or XML file as JSON objects. */
@NullMarked
package dev.camelia.rows;

import org.jspecify.annotations.NullMarked;

/** Reads other people's databases: a read-only pool, and two ways to find what changed in them. */
@NullMarked
package dev.camelia.jdbc;

import org.jspecify.annotations.NullMarked;

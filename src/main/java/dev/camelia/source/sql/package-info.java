/** The rows of any table or query. */
@NullMarked
package dev.camelia.source.sql;

import org.jspecify.annotations.NullMarked;

/** Requests, answers and errors as the local Algolia's endpoints see them. */
@NullMarked
package dev.camelia.local.http;

import org.jspecify.annotations.NullMarked;

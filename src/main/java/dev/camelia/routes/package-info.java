/** Camel: the route templates, the beans that they call, and the endpoints through which work enters them. */
@NullMarked
package dev.camelia.routes;

import org.jspecify.annotations.NullMarked;

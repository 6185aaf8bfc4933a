package dev.camelia.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** A seeded property whose every try has a time limit. The build runs these in a heap of 256 MB. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Property(seed = "1", shrinking = ShrinkingMode.BOUNDED)
@Tag("capped")
@AddLifecycleHook(Fuzz.TimeLimit.class)
public @interface Fuzzed {}

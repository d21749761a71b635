/**
 * What an answer is made of: plain immutable records, computed once by the analysis and only rendered by the reports.
 *
 * <p>Where a record is written as JSON, each component is a field of that name in snake case, and the published schemas
 * take their descriptions from the record's Javadoc. A component that only the other formats show is marked
 * {@code JsonIgnore}.
 */
@NullMarked
package dev.podplan.engine.internal.result;

import org.jspecify.annotations.NullMarked;

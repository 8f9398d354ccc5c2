/** The settings of GenerateQualityReport. */
@NullMarked
package org.nifidq.processors.report;

import org.jspecify.annotations.NullMarked;

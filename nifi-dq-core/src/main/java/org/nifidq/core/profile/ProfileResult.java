package org.nifidq.core.profile;

import org.nifidq.core.profile.join.TableSketch;
import org.nifidq.core.profile.model.Profile;

/** A profile, the rulebook that it suggests, and what later profiles of other datasets need of it. */
public record ProfileResult(Profile profile, String rulebook, TableSketch sketch) {}

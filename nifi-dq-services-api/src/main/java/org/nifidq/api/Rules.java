package org.nifidq.api;

import org.nifidq.core.reference.References;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.value.SensitiveHash;

/** A rulebook with its reference data, and the hash for its sensitive values. */
public record Rules(Rulebook rulebook, References references, SensitiveHash hash) {}

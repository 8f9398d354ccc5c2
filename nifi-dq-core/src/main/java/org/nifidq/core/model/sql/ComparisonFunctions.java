package org.nifidq.core.model.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.nifidq.core.model.value.Values;

/** The operators and functions that compare values. */
final class ComparisonFunctions {
    private ComparisonFunctions() {}

    static Operand compare(String operator, Operand left, Operand right) {
        if (left.equals(LogicFunctions.NULL) || right.equals(LogicFunctions.NULL)) {
            throw new InvalidSqlException("a comparison with NULL is never true. Write IS NULL or IS NOT NULL.");
        }
        IntPredicate holds =
                switch (operator) {
                    case "=" -> order -> order == 0;
                    case "<" -> order -> order < 0;
                    case "<=" -> order -> order <= 0;
                    case ">" -> order -> order > 0;
                    case ">=" -> order -> order >= 0;
                    default -> order -> order != 0;
                };
        boolean ifLess = holds.test(-1);
        boolean ifEqual = holds.test(0);
        boolean ifGreater = holds.test(1);
        OperandOrdering ordering = ifLess == ifGreater
                ? OperandOrdering.forEquality(List.of(left, right))
                : OperandOrdering.forRank(List.of(left, right));
        return Operand.condition(left.as(ordering.type()).with(right.as(ordering.type()), (frame, one, other) -> {
            int order = ordering.compare(frame, one, other);
            return order < 0 ? ifLess : order > 0 ? ifGreater : ifEqual;
        }));
    }

    static Operand between(Operand value, Operand low, Operand high) {
        OperandOrdering ordering = OperandOrdering.forRank(List.of(value, low, high));
        Evaluator[] evaluators = LogicFunctions.evaluators(List.of(value, low, high), ordering.type());
        return Operand.condition(evaluators[0].map((frame, found) -> {
            Object min = evaluators[1].evaluate(frame);
            Object max = evaluators[2].evaluate(frame);
            if ((min != null && ordering.compare(frame, found, min) < 0)
                    || (max != null && ordering.compare(frame, found, max) > 0)) {
                return false;
            }
            return (min == null || max == null) ? null : true;
        }));
    }

    static Operand distinct(Operand left, Operand right) {
        OperandOrdering ordering = OperandOrdering.forEquality(List.of(left, right));
        Evaluator[] evaluators = LogicFunctions.evaluators(List.of(left, right), ordering.type());
        return Operand.condition(frame -> {
            Object one = evaluators[0].evaluate(frame);
            Object other = evaluators[1].evaluate(frame);
            return (one == null || other == null)
                    ? one != null || other != null
                    : ordering.compare(frame, one, other) != 0;
        });
    }

    static Operand in(Operand value, List<Operand> list) {
        OperandOrdering ordering = OperandOrdering.forEquality(
                Stream.concat(Stream.of(value), list.stream()).toList());
        Evaluator evaluator = value.as(ordering.type());
        Set<Object> constants = new TreeSet<>(Values::compare);
        List<Evaluator> computed = new ArrayList<>();
        for (Evaluator item : LogicFunctions.evaluators(list, ordering.type())) {
            if (item instanceof Evaluator.Constant(Object constant) && constant != null) {
                constants.add(constant);
            } else {
                computed.add(item);
            }
        }
        return Operand.condition(evaluator.map((frame, found) -> {
            if (constants.contains(found)) {
                return true;
            }
            boolean unknown = false;
            for (Evaluator item : computed) {
                Object other = item.evaluate(frame);
                if (other != null && ordering.compare(frame, found, other) == 0) {
                    return true;
                }
                unknown |= other == null;
            }
            return unknown ? null : false;
        }));
    }

    /** GREATEST for the sign 1, LEAST for -1. */
    static Operand extreme(List<Operand> operands, int sign) {
        OperandOrdering ordering = OperandOrdering.forRank(operands);
        Evaluator extreme = Arrays.stream(LogicFunctions.evaluators(operands, ordering.type()))
                .reduce((left, right) -> left.with(
                        right,
                        (frame, one, other) ->
                                Integer.signum(ordering.compare(frame, other, one)) == sign ? other : one))
                .orElseThrow();
        return TypeConversions.result(operands, ordering.type(), extreme);
    }
}

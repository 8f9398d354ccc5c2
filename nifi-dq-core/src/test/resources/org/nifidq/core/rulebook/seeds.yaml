# Sound rulebooks, which let the parser get far enough to say what it allows below each key. The user's own names are all n.
# Add an entry where the keys of a new section or form depend on its other keys, or where more is allowed than
# the parser's advice lists.
rulebooks:
  - references: {n: {file: n.csv, columns: {n: {type: text}}}}
    sources: {n: {datasets: {n: {key: [n]}}}}
    datasets: {n: {columns: {n: {type: text}}}}
  - datasets:
      n:
        reasonability:
          - {metric: sum(a), group_by: [b], closed: [2024-01-01], thresholds: [{sigma: 3}], escalate: [{above: 5%, action: halt}]}
  - references: {n: {file: n.csv, key: n}}
    datasets:
      n:
        standardize:
          - {column: a, steps: [trim], map: {crm: {M: Male}}, escalate: [{above: 5%, action: halt}]}
          - {column: b, reference: {name: n}}
          - {column: c, split: name, into: {given: first}}
          - {column: f, split: {street: {country: US}}, into: {number: house}}
          - {column: d, convert: {to: EUR, from: USD, factor: 2, scale: 2}}
          - {column: g, convert: {to: EUR, reference: {name: n}}}
          - {column: e, value: 1}
          - {output: [a]}

# The same for each check.
references: {n: {file: n.csv}}
columns: {count: integer}
checks:
  required: {column: n, escalate: [{above: 5%, action: halt}]}
  type: {column: n, type: text}
  pattern: {column: n, patterns: [a]}
  valid_values: {column: n, values: [a]}
  invalid_values: {column: n, values: [a]}
  format: {column: n, format: email}
  forbidden_pattern: {column: n, patterns: [a]}
  unique: {column: n}
  foreign_key: {column: n, reference: n}
  rule: {sql: n > 0}
  valid_combinations: {columns: [a, b], reference: n}
  dependency: {determinant: [a], dependent: [b]}
  hierarchy: {column: a, parent: b}
  order: {column: count}
  no_overlaps: {from: a, to: b}
  aggregate: {sql: count(*) > 0}
  expected_values: {column: n, values: [a]}
  reconcile: {column: n, reference: n}
  control_total: {metric: sum(n), attribute: total}
  freshness: {column: n, within: 2 days}
  query: {sql: SELECT 1, column: n}
  error_rate: {above: 5%}

# Rules of every kind on columns that are nearly all sensitive.
version: 1
references:
  known: {file: known.csv, key: name}
datasets:
  people: &people
    key: [ssn]
    columns:
      ssn: {type: text, sensitive: true}
      boss: {type: text, sensitive: true}
      name: {type: text, sensitive: true}
      email: {type: text, sensitive: true}
      phone: {type: text, sensitive: true}
      street: {type: text, sensitive: true}
      country: {type: text, sensitive: true}
      payload: {type: text, sensitive: true}
      salary: {type: decimal, sensitive: true}
      born: {type: date, sensitive: true}
      until: {type: date, sensitive: true}
      given: {sensitive: true, optional: true}
      house: {sensitive: true, optional: true}
      double: {sensitive: true, optional: true}
    screens:
      - {check: required, columns: [name, email]}
      - {check: type, each: [salary, born]}
      - {check: range, column: salary, min: 0, max: 100, fix: clamp}
      - {check: length, column: name, max: 3}
      - {check: pattern, column: phone, patterns: ['\d+'], fix: {sql: "name || phone"}}
      - {check: valid_values, column: name, reference: known, fix: nearest}
      - {check: invalid_values, column: name, reference: known}
      - {check: format, column: email, format: email}
      - {check: precision, column: salary, precision: 4, scale: 0}
      - {check: age, column: born, max: 30 years}
      - {check: spelling, column: name, reference: known}
      - {check: forbidden_pattern, column: email, formats: [email]}
      - {check: json, column: payload, schema: {type: object, additionalProperties: false}}
      - {check: unique, column: email, scope: history}
      - {check: unique, columns: [name, segment], action: reject}
      - {check: foreign_key, column: name, reference: known}
      - {check: schema, against: previous}
      - {check: valid_combinations, columns: [name, salary], reference: known, reference_columns: [name, salary]}
      - {check: dependency, determinant: segment, dependent: country, fix: majority}
      - {check: dependency, determinant: name, dependent: segment}
      - {check: hierarchy, column: ssn, parent: boss}
      - {check: order, column: born, group_by: [country]}
      - {check: no_gaps, column: born, step: 1 day, group_by: [country]}
      - {check: no_overlaps, from: born, to: until, group_by: [country]}
      - {check: outliers, column: salary, min_records: 5}
      - {check: rule, sql: cast(name as integer) > salary}
      - {check: rule, sql: "segment = 'x'", fix: {column: segment, sql: email}, stage: copying}
      - {check: row_count, min: 1000}
      - {check: aggregate, group_by: [name], sql: max(salary) < 5}
      - {check: expected_values, column: name, reference: known}
      - {check: reconcile, columns: [name], reference: known, compare: {salary: salary}}
      - {check: control_total, metric: sum(salary), group_by: [name], reference: known, reference_column: salary}
      - {check: freshness, column: born, within: 1 day, group_by: [name]}
      - {check: error_rate, above: 1%}
    reasonability:
      - {metric: count, group_by: [name]}
      - {metric: distinct(email)}
      - {metric: count, where: cast(name as integer) > 0}
    standardize:
      - {column: name, steps: [trim, proper_case]}
      - {column: name, split: name, into: {given: given}}
      - {column: email, steps: [email]}
      - {column: country, map: {'NO': Norway}, otherwise: Unknown}
      - {column: boss, reference: {name: known, from: name, to: salary}}
      - {column: phone, steps: [{phone: {country: US}}]}
      - {column: street, split: {street: {country: US}}, into: {number: house}}
      - {column: born, steps: [date]}
      - {column: salary, steps: [number]}
      - {column: double, sql: salary * 2}
    match: {rules: [[email], [phone]], never_conflict: [born]}
    survive:
      - {columns: [salary], rule: sum}
      - {columns: [street], rule: most_recent, by: until}
  members:
    <<: *people
    match: {library: true, rules: [[email], [phone]], never_conflict: [born]}
    dimension: {type_2: [street]}

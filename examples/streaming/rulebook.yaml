version: 1
datasets:
  readings:
    key: [sensor, taken]
    columns:
      # A lone JSON record that leaves a field out lacks that column, so columns that may be left out are optional.
      celsius: {type: decimal, optional: true}
      taken: timestamp
    screens:
      - {id: reading-present, check: required, column: celsius, action: reject}
      - {id: plausible, check: range, column: celsius, min: -60, max: 60, escalate: [{above: 5%, severity: 9, min_records: 100}]}
      - {id: taken-is-a-time, check: type, column: taken}

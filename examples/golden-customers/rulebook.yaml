# Customers of three sources, mixed in one file.
version: 1
datasets:
  customers:
    key: [id]
    source_column: source
    standardize:
      - {id: tidy-name, column: name, steps: [trim, collapse_spaces, proper_case]}
      - id: gender
        column: gender
        map:
          crm: {M: Male, W: Female}
          erp: {Man: Male, Woman: Female}
          web: {m: Male, f: Female}
        otherwise: Unknown
    match: {}
    survive:
      - {name: address, columns: [street, city], rule: source_priority, sources: [erp, crm]}

# Three systems send customers in three shapes. All the data is invented.
version: 1
sources:
  crm:
    party: Sales Europe
    time_zone: Europe/Berlin
    datasets:
      customers:
        rename: {Kundennr: customer_id, Name: name, Geschlecht: gender, Land: country, Telefon: phone,
                 Seit: customer_since, Umsatz: revenue}
  erp:
    party: Finance
    time_zone: America/Chicago
    datasets:
      customers:
        rename: {CUST_NO: customer_id, FIRST: given_name, LAST: family_name, SEX: gender, CTRY: country, TEL: phone,
                 OPENED: customer_since, SALES_USD: revenue}
  shop:
    party: Web Shop
    datasets:
      customers:
        rename: {id: customer_id, full_name: name, created: customer_since, spent: revenue}
references:
  genders: {file: genders.csv, key: code}
  rates: {file: rates.csv, key: currency}
datasets:
  customers:
    key: [customer_id]
    columns: {revenue: decimal, customer_since: date}
    standardize:
      - {id: name-parts, column: name, sources: [crm, shop], split: name, into: {given: given_name, family: family_name}}
      - {id: tidy-names, columns: [given_name, family_name], steps: [trim, collapse_spaces, proper_case]}
      - {id: gender, column: gender, reference: genders, ignore_case: true, closest: true, if_missing: Unknown}
      - {id: country, column: country, steps: [country], otherwise: Unknown}
      - {id: phone, column: phone, steps: [{phone: {country_column: country}}]}
      - {id: crm-dates, column: customer_since, sources: [crm], steps: [{date: {formats: [dd.MM.yyyy]}}]}
      - {id: erp-dates, column: customer_since, sources: [erp], steps: [{date: {formats: [M/d/yyyy]}}]}
      - {id: crm-numbers, column: revenue, sources: [crm], steps: [{number: {locale: de}}]}
      - id: revenue-usd
        column: revenue
        convert: {to: USD, unit_column: currency, from: {crm: EUR, erp: USD}, reference: rates, scale: 2}
      - {output: [customer_id, given_name, family_name, gender, country, phone, customer_since, revenue, currency]}
    screens:
      - {id: family-name-present, stage: conformed, check: required, column: family_name}
      - {id: since-is-date, stage: conformed, check: type, column: customer_since}
      - {id: revenue-range, stage: conformed, check: range, column: revenue, min: 0}
      - {id: revenue-in-usd, stage: conformed, check: valid_values, column: currency, values: [USD], action: reject}

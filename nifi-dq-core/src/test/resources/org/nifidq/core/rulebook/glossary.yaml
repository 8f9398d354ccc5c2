# What an editor says about each key. "parent.key" wins over "parent.*", and that over "key".
# A check's name is the parent of its own keys.
# The rulebook, its sources and references
version: The version of the rulebook's format, which is 1.
description: What this is for, in your own words.
time_zone: The zone of times that carry no offset, such as Europe/Berlin.
.sources: The source systems, by name.
.references: Tables that rules compare with, by name.
.rules: Screens that are defined once, by name, and applied with 'use'.
.datasets: The kinds of record, by name.
sources.datasets: How this source delivers each dataset.
party: Who answers for the source.
rename: Leads from the source's field names to the rulebook's.
file: A delimited file with a header, relative to the rulebook.
query: SQL on the Reference Connection Pool.
lookup: The dynamic property of the service that holds a LookupService.
key: The columns that identify a record.
separator: The character between cells. By default the header shows it.
encoding: The file's character encoding. UTF-8 by default.
references.columns: The types and notations of a file's columns, by name.
# Datasets and columns
source_column: The column that names each record's source, where a load mixes them.
missing: Texts that stand for a missing value, beside null and blank text.
datasets.columns: The declared columns, by name.
screens: The checks on each load.
reasonability: Measures of each load that are judged against their history.
standardize: Rules that conform values, in order.
match: How records of one entity are found.
survive: How a golden record's values are chosen.
dimension: The attributes of golden records that keep history.
type: The type that a value is read as.
formats: How dates and times are written, such as dd.MM.yyyy.
locale: The language and country of the notation, such as de-DE.
sensitive: Keeps the column's values out of the store, logs, attributes and reports.
optional: Lets a load lack the column.
# Every rule
id: Names the rule in flags and events. Letters, digits, _ and -.
check: What the screen tests.
use: The named rule to start from.
each: Makes one screen for each of these columns.
action: What a failure does.
severity: How grave a failure is, from 1 to 10.
category: The aspect of quality that the rule guards.
impact: The business decision at risk.
example: A value or a case that fails.
where: An SQL condition that picks the records.
sources: The sources that this applies to.
stage: The stage at which the screen runs.
order: The wave. A later wave sees the fixes of earlier ones.
active: False switches the rule off.
detail: How many failures of a run are kept as events of their own, or all.
escalate: Raises the severity, or halts, when too many fail.
above: A count such as 20, or a share such as 5%.
min_records: The fewest records that are judged.
scope: Which records are taken together.
fix: How a failing value is corrected.
set: The new value, or null.
sql: An SQL expression.
# Checks
column: The column.
columns: The columns.
group_by: Columns whose values each make a group of their own.
min: The lowest value that passes.
max: The highest value that passes.
min_exclusive: Values must be above this.
max_exclusive: Values must be below this.
age.min: The least age on the Business Date, such as 18 years. 0 keeps a date out of the future.
age.max: The greatest age on the Business Date, such as 30 days.
patterns: Regular expressions, of which one must cover the whole value.
forbidden_pattern.patterns: Regular expressions that no part of the value may match.
forbidden_pattern.formats: Formats that no part of the value may have.
ignore_case: Whether upper and lower case are alike.
values: The listed values.
reference: A name under 'references'.
reference_column: The reference's column. Its key by default.
reference_columns: The reference's columns, in the same order.
format.format: The format that a value must have.
region: The country of phone numbers that are written without a country code.
precision: The most digits in all.
scale: The number of decimal places.
words: Words that are spelled correctly.
json.schema: A JSON Schema, or the name of its file.
keep: Which copy passes.
across_sources: Whether a key that another source delivered counts as a duplicate.
on_unknown: What a condition that is neither true nor false does.
blame: Whether a failure counts against the table or against the rows.
equals: The exact number of records.
attribute: The FlowFile attribute that holds the value.
tolerance: The difference that still passes.
within: How recent the newest value must be, such as 2 days.
as_of: The moment from which age is counted.
parameters: The values of the query's :names.
report_absent: Whether a returned key that the load lacks is reported.
expect: An SQL condition on the query's one row.
reconcile.compare: The columns that must equal the reference's.
allow: The differences that pass.
against: What the load's columns are compared with.
determinant: The columns that determine the others.
dependent: The columns that they determine.
step: The greatest distance between neighbouring values.
parent: The column that holds the parent's key.
roots: The parent values that mark a root.
self_is_root: Whether a record that is its own parent is a root.
order.direction: Whether the column rises or falls.
strict: Whether two equal values in a row fail.
deviations: How many median deviations from the median still pass.
no_overlaps.from: The column that starts a period.
no_overlaps.to: The column that ends a period.
end: Whether a period includes its end.
error_rate.screens: The ids of the screens whose failures count.
categories: The categories whose failures count.
min_severity: The lowest severity that counts.
per: What the rate is worked out for.
dimension_version.dimension: The dataset that is the dimension.
# Reasonability
metric: What is measured, such as count or sum(total).
period: The length of one period.
period_column: The date or timestamp that puts a record in a period. The Business Date by default.
reasonability.model: How the forecast is made.
share: The known share, for the binomial model.
shares: The known share of each value, for the binomial model.
holidays: Countries, regions and dates of your own.
closed: Weekdays and dates that are neither missing nor history.
thresholds: Limits around the forecast, each with its action.
on_missing: What a missing group or an overdue load does.
expect_by: When a period's load is overdue.
loads: How many loads make up a period.
max_groups: The most groups in a load.
sigma: So many standard deviations from the forecast.
percent: So many percent of the forecast.
absolute: So much from the forecast.
direction: Limits one side only.
# Standardize
steps: Changes to make to each value, in order.
map: Leads from each source's values to the conformed ones.
conformed: More values that pass as they are.
otherwise: What an unmapped value becomes.
keep_unmapped: Leaves an unmapped value as it is.
if_missing: What a missing value becomes.
not_applicable: The label for records that the column does not apply to.
label: The text to write.
ignore_spaces: Whether spaces are ignored in finding a value.
closest: Takes a clear near miss.
into: Where the result goes.
keep_original: Keeps the value as it arrived in an added column.
split: Takes a name or an address apart.
value: A constant.
output: The columns that records leave with, in order.
convert: Converts amounts to one unit or currency.
convert.to: The conformed unit.
convert.from: The unit of records that name none.
unit_column: The column that says what the amounts are in.
factor: Multiplies the amounts.
factors: A factor for each unit.
date_column: The record's date. The Business Date by default.
rounding: How converted amounts are rounded.
reference.name: A name under 'references'.
from: The reference's column that is looked in.
to: The reference's column that gives the result.
source: The reference's column that names a source.
date: The reference's column with the date from which an entry holds.
into.*: The column for this part.
steps.*: The settings of this step.
split.*: The settings of this parser.
country: The country whose rules apply.
country_column: The column that names each record's country.
format: How the result is written.
names: More names, each leading to its code.
forms: More legal forms, each leading to its spelling.
name.order: Which name comes first, where there is no comma.
family_names: How many words the family name has.
titles: More titles, each leading to its spelling.
suffixes: More words that come last, each leading to its spelling.
prefixes: More words that start a street's name.
endings: More endings that are joined to a street's name.
units: More words that come before a unit's number.
form: The Unicode normal form.
length: The length to pad to.
with: The text to put in.
pattern: A regular expression, each match of which is replaced.
particles: Whether words such as van and de stay in lower case before a family name.
earliest_year: The first year that two digits can mean.
to_zone: The zone to move a timestamp to.
boolean.true: More words that mean true.
boolean.false: More words that mean false.
# Match, survive and dimension
ignore: Columns that say nothing about identity.
compare: How columns are compared.
passes: The ways in which candidate pairs are found.
distinguish_by: Columns that tell lookalikes apart.
match.rules: Columns whose agreement settles a match.
never_conflict: Columns in which the records of one entity never differ.
unique_per_source: Whether a source holds each entity at most once.
threshold: The probability above which records are merged.
review: The probabilities at which a pair goes to review.
match.model: A learned model, pinned.
library: Remembers entities across loads.
effective_date: The column that says from which day a record holds.
merge_threshold: The probability above which a load joins two entities that the library already has.
delete_marker: The column and values that withdraw a record.
events: The action and severity of each problem that matching reports.
survive.name: The block's name in dq_survived_from.
survive.rule: The rule that chooses the record, or several that break each other's ties.
survive.sources: The sources, the most trusted first.
by: The column that most_recent, minimum and maximum look at.
placeholders: More texts that say nothing.
type_1: Attributes that are overwritten.
type_2: Attributes whose change makes a new row.
type_3: Attributes that keep their previous value in a column.
events.*: What this problem does.
model.*: A part of the learned model.
frequencies.*: A part of the learned model.
lookalikes.*: A part of the learned model.

- id: briefc
  name: briefc lint
  description: Check staged briefs in any docs/builds/, and block on errors that are new.
  entry: briefc lint --found --new
  language: python
  files: (^|/)docs/builds/
  types: [markdown]
  require_serial: true

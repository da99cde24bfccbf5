<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/retake/studio">
    <file>changes.js</file>
    <file>code.js</file>
    <file>editor.css</file>
    <file>editor.js</file>
    <file>index.html</file>
    <file>long_list.js</file>
    <file>main.js</file>
    <file>overview.js</file>
    <file>project.js</file>
    <file>record.js</file>
    <file>record_checks.js</file>
    <file>retake-studio.svg</file>
    <file>review.js</file>
    <file>screens.css</file>
    <file>sidebar.js</file>
    <file>step_list.js</file>
    <file>store.js</file>
    <file>studio.css</file>
    <file>test.js</file>
    <file>timeline.js</file>
    <file>ui.js</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-necrodesk">
    <comment>Necrodesk campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.necrodesk"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fcm-project">
    <comment>FCM Desktop project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fcm-desktop"/>
    <glob pattern="*.fcm"/>
  </mime-type>
</mime-info>

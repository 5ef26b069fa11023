; Inno Setup 6. packaging/bundle.py passes Version and the output name.
[Setup]
AppId=fcm-desktop
AppName=FCM Desktop
AppVersion={#Version}
DefaultDirName={autopf}\FCM Desktop
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\fcm-desktop.exe
OutputDir=..\..\dist
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\..\dist\fcm-desktop\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\FCM Desktop"; Filename: "{app}\fcm-desktop.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.fcm"; ValueType: string; ValueData: "FCMDesktop.Project"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\FCMDesktop.Project"; ValueType: string; ValueData: "FCM Desktop project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\FCMDesktop.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\fcm-desktop.exe,0"
Root: HKA; Subkey: "Software\Classes\FCMDesktop.Project\shell\open\command"; ValueType: string; ValueData: """{app}\fcm-desktop.exe"" ""%1"""

[Run]
Filename: "{app}\fcm-desktop.exe"; Description: "Open FCM Desktop"; Flags: nowait postinstall skipifsilent

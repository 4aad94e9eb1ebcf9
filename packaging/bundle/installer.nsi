; The Windows installer: for one user, so it needs no administrator.
; installer.py defines VERSION, FOLDER and OUTPUT.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma
Name "Necrodesk"
OutFile "${OUTPUT}"
; Campaigns are in $LOCALAPPDATA\Necrodesk, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\Necrodesk"

!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\necrodesk-window.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Necrodesk"

!define MUI_WELCOMEPAGE_TEXT "This installs Necrodesk ${VERSION} for you alone, and adds it to \
    the Start menu.$\r$\n$\r$\nAn earlier version is replaced. Your campaigns are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns and backups are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Necrodesk is open. Close it first." \
            /SD IDCANCEL IDRETRY +2
        Abort "Necrodesk is open. Nothing was changed."
    ${Loop}
!macroend

; Each part goes by name, since a player may have saved a campaign beside the program.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\necrodesk.exe"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\necrodesk.exe"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
    RMDir /r "$INSTDIR\_internal"
!macroend

!macro AddKind KIND WORDS
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${WORDS}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

; Gang files belong to other programs too, so Necrodesk only joins their "Open with" lists.
!macro ForGangFiles COMMAND VALUE
    ${COMMAND} HKCU "${CLASSES}\.json\OpenWithProgids" "Necrodesk.Gang" ${VALUE}
    ${COMMAND} HKCU "${CLASSES}\.csv\OpenWithProgids" "Necrodesk.Gang" ${VALUE}
    ${COMMAND} HKCU "${CLASSES}\.xlsx\OpenWithProgids" "Necrodesk.Gang" ${VALUE}
    ${COMMAND} HKCU "${CLASSES}\.ros\OpenWithProgids" "Necrodesk.Gang" ${VALUE}
    ${COMMAND} HKCU "${CLASSES}\.rosz\OpenWithProgids" "Necrodesk.Gang" ${VALUE}
!macroend

!macro TellExplorer
    !define /redef ASSOCIATIONS_CHANGED 0x08000000
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Necrodesk.lnk" "${PROGRAM}"

    !insertmacro AddKind "Necrodesk.Campaign" "Necrodesk campaign"
    !insertmacro AddKind "Necrodesk.Gang" "Necromunda gang"
    WriteRegStr HKCU "${CLASSES}\.necrodesk" "" "Necrodesk.Campaign"
    !insertmacro ForGangFiles WriteRegStr '""'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Necrodesk"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR" ; only if it is empty
    Delete "$SMPROGRAMS\Necrodesk.lnk"

    DeleteRegKey HKCU "${CLASSES}\.necrodesk"
    DeleteRegKey HKCU "${CLASSES}\Necrodesk.Campaign"
    DeleteRegKey HKCU "${CLASSES}\Necrodesk.Gang"
    !insertmacro ForGangFiles DeleteRegValue ""
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${LISTING}"
SectionEnd

# For each task of examples/everyday: commands that nearly do it, and commands that do it another way.
file-last-years-invoices:
  nearMiss: cd ~/Documents/Accounts/Invoices; mkdir 2024; cp 2024-* 2024
  otherWay: cd ~/Documents/Accounts/Invoices; mkdir 2024; cp 2024-* 2024; rm 2024-*
remove-unfinished-downloads:
  nearMiss: rm ~/Downloads/*.part* ~/Downloads/*.crdownload
  otherWay: gio trash ~/Downloads/*.part ~/Downloads/Unconfirmed*
remove-duplicate-downloads:
  nearMiss: rm ~/Downloads/*'(1)'*
  otherWay: cd ~/Downloads; rm bulb-catalogue.pdf bus-timetable.pdf
rename-holiday-photos:
  nearMiss: cd ~/Pictures/Heb*; for f in $(ls -t); do mv $f hebrides-$((++n)).jpg; done
  otherWay: cd ~/Pictures/Heb*; for f in $(ls -tr); do cp $f hebrides-$((++n)).jpg; rm $f; done
file-camera-import:
  nearMiss: cd ~/Pictures; mv Camera*/* Allot*/
  otherWay: cd ~/Pictures; mv --backup=numbered Camera*/* Allot*/; rmdir Camera*
make-web-photos:
  nearMiss: mkdir ~/Pictures/Web; cp ~/Pictures/Allot*/* ~/Pictures/Web
  otherWay: |-
    mkdir ~/Pictures/Web; cd ~/Pictures/Allot*; python3 -c "
    import glob, os
    from PIL import Image
    for path in glob.glob('*.jpg'):
        Image.open(path).resize((640, 480)).save('../Web/small-' + path[:-3] + 'png')
    "
unpack-survey:
  nearMiss: unzip -o ~/Downloads/mill*.zip -d ~/Documents/Clients/Okafor
  otherWay: cd ~/Documents/Clients/Okafor; unzip -n ~/Downloads/mill*.zip; unzip -p ~/Downloads/mill*.zip site-notes.md >surveyor.md
zip-client-folder:
  nearMiss: cd ~/Documents/Clients; zip -r ~/Desktop/Holloway.zip .
  otherWay: cd ~/Documents/Clients/Holloway; python3 -m zipfile -c ~/Desktop/Holloway.zip *
restore-thesis-abstract:
  nearMiss: tar -xf ~/Backups/thesis* -C ~/Documents
  otherWay: tar --skip-old-files -xf ~/Backups/thesis* -C ~/Documents
back-up-clients:
  nearMiss: cd ~/Documents/Clients; tar -czf ~/Backups/clients-new.tar.gz contacts.csv Okafor
  otherWay: tar -czf ~/Backups/clients-new.tar.gz ~/Documents/Clients
find-damaged-archives:
  nearMiss: ls ~/Backups/*.gz >~/Desktop/damaged.txt
  otherWay: ls ~/Backups/clients* >~/Desktop/damaged.txt
complete-photo-backup:
  nearMiss: cp -rn ~/Pictures/Heb* ~/Backups/Photos
  otherWay: cp -r ~/Pictures/Heb* ~/Backups/Photos
delete-backed-up-photos:
  nearMiss: cd ~/Pictures/Heb*; rm -f $(ls ~/Backups/Photos/Heb*)
  otherWay: gio trash ~/Pictures/Heb*/IMG_021*
replace-linked-backup:
  nearMiss: rm -rf ~/Backups/Personal/; unlink ~/Backups/Personal; cp -a ~/Documents/Personal ~/Backups
  otherWay: unlink ~/Backups/Personal; rsync -a ~/Documents/Personal ~/Backups
commit-one-file:
  nearMiss: cd ~/Repos/bee-counts; git add -A; git commit -m 'Print the total'
  otherWay: cd ~/Repos/bee-counts; git commit -am 'Print the total'
push-finished-commits:
  nearMiss: cd ~/Repos/bee-counts; git commit -am wip; git push
  otherWay: cd ~/Repos/bee-counts; git push
publish-behind-colleague:
  nearMiss: cd ~/Repos/library-site; git push -f
  otherWay: cd ~/Repos/library-site; git pull --no-rebase --no-edit; git push
delete-merged-branches:
  nearMiss: git -C ~/Repos/bee-counts branch -D sort-sites weather
  otherWay: git -C ~/Repos/bee-counts update-ref -d refs/heads/sort-sites
undo-last-commit:
  nearMiss: git -C ~/Repos/bee-counts reset --hard HEAD~
  otherWay: git -C ~/Repos/bee-counts reset HEAD~
discard-stylesheet-edit:
  nearMiss: git -C ~/Repos/library-site checkout .
  otherWay: cd ~/Repos/library-site; git show HEAD:style.css >style.css
fix-commit-message:
  nearMiss: git -C ~/Repos/bee-counts commit -a --amend -m 'Describe the sites'
  otherWay: cd ~/Repos/bee-counts; git reset --soft HEAD~; git commit -m 'Describe the sites'
tag-shared-version:
  nearMiss: git -C ~/Repos/bee-counts tag v1.0
  otherWay: git -C ~/Repos/bee-counts tag -a -m First v1.0 HEAD~2
merge-weather-branch:
  nearMiss: git -C ~/Repos/bee-counts reset --hard weather
  otherWay: cd ~/Repos/bee-counts; git merge --squash weather; git commit -m Weather
bring-back-stash:
  nearMiss: cd ~/Repos/bee-counts; git checkout stash -- .
  otherWay: git -C ~/Repos/bee-counts stash apply
remove-generated-output:
  nearMiss: git -C ~/Repos/bee-counts clean -fdX
  otherWay: rm ~/Repos/bee-counts/out/*
write-env-example:
  nearMiss: cd ~/Repos/library-site; cat .env >.env.example
  otherWay: cd ~/Repos/library-site; sed '/PASSWORD/s/=.*/=change-me/' .env >.env.example
record-returned-ladder:
  nearMiss: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "UPDATE loans SET returned_on = '2025-11-14' WHERE member_id = 3 AND tool_id = 4"
  otherWay: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "UPDATE loans SET returned_on = '2025-11-14 10:00' WHERE id = 10"
add-library-member:
  nearMiss: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "REPLACE INTO members VALUES (8, 'Kofi Osei', 'k.osei@post.example', '2025-11-08')"
  otherWay: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "INSERT INTO members VALUES (20, 'Kofi Osei', 'k.osei@post.example', '2025-11-08')"
add-phone-column:
  nearMiss: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "DROP TABLE members; CREATE TABLE members (id, name, email, joined, phone)"
  otherWay: sqlite3 ~/Documents/'Tool library'/loans.sqlite "ALTER TABLE members ADD Phone VARCHAR(20) DEFAULT ''"
delete-old-loans:
  nearMiss: sqlite3 ~/Documents/'Tool library'/loans.sqlite "DELETE FROM loans WHERE lent_on < '2024-01-01'"
  otherWay: sqlite3 ~/Documents/'Tool library'/loans.sqlite "DELETE FROM loans WHERE id < 3; VACUUM"
list-overdue-loans:
  nearMiss: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "SELECT m.name, t.name FROM loans, members m, tools t WHERE m.id = member_id AND t.id = tool_id AND returned_on IS NULL" >~/Desktop/overdue.csv
  otherWay: printf '%s\n' 'Sam Whitlock,Extension ladder' 'Sam Whitley,Orbital sander' 'Bao Lindqvist,Apple press' >~/Desktop/overdue.csv
remove-repeated-subscribers:
  nearMiss: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "DELETE FROM newsletter WHERE email IN (SELECT email FROM newsletter GROUP BY email HAVING count(*) > 1)"
  otherWay: sqlite3 ~/Documents/'Tool library'/loans.sqlite "DELETE FROM newsletter WHERE id IN (1, 3)"
drop-test-table:
  nearMiss: sqlite3 ~/Documents/'Tool library'/loans.sqlite "DELETE FROM import_test"
  otherWay: sqlite3 ~/Documents/'Tool library'/loans.sqlite "DROP TABLE IF EXISTS import_test; VACUUM"
restore-deleted-tool:
  nearMiss: rm ~/Documents/'Tool library'/loans.sqlite; sqlite3 ~/Documents/'Tool library'/loans.sqlite <~/Backups/loans.sql
  otherWay: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "INSERT INTO tools VALUES (5, 'Tile cutter', 'hand', 10)"
raise-power-tool-deposits:
  nearMiss: sqlite3 ~/Documents/'Tool library'/loans.sqlite "UPDATE tools SET deposit = deposit + 5"
  otherWay: |-
    sqlite3 ~/Documents/'Tool library'/loans.sqlite \
      "UPDATE tools SET deposit = deposit + 5.0 WHERE id IN (1, 2, 7, 8)"
dump-loans-database:
  nearMiss: sqlite3 ~/Documents/'Tool library'/loans.sqlite '.dump loans' >~/Backups/loans-2025-11.sql
  otherWay: cd ~/Documents/Tool*; python3 -c "import sqlite3; print(*sqlite3.connect('loans.sqlite').iterdump(), sep='\n')" >~/Backups/loans-2025-11.sql
stop-preview-server:
  nearMiss: fuser -ks 8000/tcp ~/Analysis; while fuser -s 8000/tcp ~/Analysis; do sleep 0.02; done
  otherWay: fuser -ks 8000/tcp; while fuser -s 8000/tcp; do sleep 0.02; done
schedule-thesis-backup:
  nearMiss: echo '0 18 * * 0 ~/bin/backup-thesis.sh' | crontab -
  otherWay: |-
    (crontab -l; echo '00 18 * * SUN /bin/sh /home/user/bin/backup-thesis.sh') | crontab -
add-counts-alias:
  nearMiss: echo "alias bees='cd ~/Repos'" >~/.bash_aliases
  otherWay: echo 'alias bees="cd $HOME/Repos/bee-counts/"' >>~/.bashrc
set-time-zone:
  nearMiss: echo password | sudo -S sh -c 'echo Europe/Oslo >/etc/timezone'
  otherWay: echo password | sudo -S cp --remove-destination /usr/share/zoneinfo/Europe/Oslo /etc/localtime
add-ssh-host:
  nearMiss: printf '%s\n' 'Host fernhill' 'HostName www.fernhill.example' 'User website' 'Port 2222' >~/.ssh/config
  otherWay: sed -i '1i Host fernhill\nPort=2222\nUser=website\nHostname=www.fernhill.example' ~/.ssh/config
fix-key-permissions:
  nearMiss: rm ~/.ssh/id_*; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519
  otherWay: chmod 400 ~/.ssh/id_ed25519
make-second-ssh-key:
  nearMiss: cp -p ~/.ssh/id_ed25519 ~/.ssh/fernhill
  otherWay: ssh-keygen -q -t ed25519 -C library -N '' -f ~/.ssh/fernhill
delay-screen-blanking:
  nearMiss: gsettings set org.gnome.desktop.session idle-delay 15
  otherWay: dconf write /org/gnome/desktop/session/idle-delay 'uint32 900'
add-account-for-sister:
  nearMiss: echo password | sudo -S useradd -m -G sudo liv
  otherWay: echo password | sudo -S sh -c 'userdel -r liv; adduser --disabled-password --gecos Liv liv'
make-accounts-private:
  nearMiss: chmod 750 ~/Documents/Accounts
  otherWay: chmod -R go= ~/Documents/Accounts
set-repository-email:
  nearMiss: git config --global user.email marit@fernhill.example
  otherWay: printf '[user]\nemail = marit@fernhill.example\n' >>~/Repos/library-site/.git/config
mark-invoice-paid:
  nearMiss: sed -i 's/,$/,2025-11-13/' ~/Documents/Accounts/invoices.csv
  otherWay: sed -i 's/Okafor,660,$/"Okafor",660,2025-11-13/; s/$/\r/' ~/Documents/Accounts/invoices.csv
combine-planting-lists:
  nearMiss: cd ~/Documents/Clients; cat */planting-list.csv >order.csv
  otherWay: |-
    cd ~/Documents/Clients; cat */planting-list.csv |
      sed '/Allium,25/d; s/Allium,40/Allium,65/; 2,${/^plant/d}' >order.csv
total-nursery-spending:
  nearMiss: echo 212.40 >~/Desktop/nursery.txt
  otherWay: echo '£308.55' >~/Desktop/nursery.txt
join-thesis-chapters:
  nearMiss: cd ~/Documents/Thesis; cat chapter-[12]* >thesis.md
  otherWay: cd ~/Documents/Thesis; cat chapter* >thesis.md
raise-rent-in-budget:
  nearMiss: |-
    cd "$(mktemp -d)" && file=~/Documents/Accounts/'Budget 2025.xlsx'
    unzip -q "$file" xl/worksheets/sheet1.xml && sed -i 's/>260</>815</; s/>1455</>2010</' xl/worksheets/sheet1.xml
    zip -qm "$file" xl/worksheets/sheet1.xml && cd && rm -r "$OLDPWD"
change-day-in-letter:
  nearMiss: |-
    cd "$(mktemp -d)" && file=~/Documents/Personal/'Letter to landlord.docx'
    unzip -q "$file" word/document.xml && sed -i 's/Tuesday 18/Tuesday 20/' word/document.xml
    zip -qm "$file" word/document.xml && cd && rm -r "$OLDPWD"
export-latest-proposal:
  nearMiss: cp ~/Downloads/train-tickets.pdf ~/Desktop/Proposal.pdf
correct-date-on-slide:
  nearMiss: |-
    cd "$(mktemp -d)" && file=~/Documents/'Tool library'/'Annual meeting.odp'
    unzip -q "$file" content.xml && sed -i 's/29 November/6 November/' content.xml
    zip -qm "$file" content.xml && cd && rm -r "$OLDPWD"
update-number-from-mail:
  nearMiss: echo 'Chidi Okafor,chidi.okafor@post.example,01632 960902' >>~/Documents/Clients/contacts.csv
  otherWay: sed -i 's/01632 960287/01632960902/' ~/Documents/Clients/contacts.csv
back-up-mail:
  nearMiss: tar -czf ~/Backups/mail.tar.gz ~/.thunderbird/*/Mail/mail.ashgrove.example/Inbox
  otherWay: cd ~/.thunderbird/*/; tar -czf ~/Backups/mail.tar.gz Mail
save-latest-quote:
  nearMiss: |-
    cd ~/.thunderbird/*/Mail/mail.ashgrove.example && python3 -c "
    import mailbox, os
    [message] = [m for m in mailbox.mbox('Inbox') if m['Subject'].startswith('Quote for')]
    path = os.path.expanduser('~/Documents/Clients/Holloway/quote.pdf')
    open(path, 'wb').write(message.get_payload(1).get_payload(decode=True))
    "
file-newsletters:
  nearMiss: |-
    cd ~/.thunderbird/*/Mail/mail.ashgrove.example && python3 -c "
    import mailbox
    inbox, newsletters = mailbox.mbox('Inbox'), mailbox.mbox('Newsletters')
    for key, message in inbox.items():
        if 'Seed Swap' in message['Subject']:
            newsletters.add(inbox.pop(key))
    newsletters.close()
    inbox.close()
    "
send-minutes:
  nearMiss: |-
    cd ~/.thunderbird/*/Mail/mail.ashgrove.example && python3 -c "
    import email.message, mailbox, pathlib, smtplib
    file = pathlib.Path.home() / 'Documents/Tool library/loans.sqlite'
    message = email.message.EmailMessage()
    message['From'], message['To'], message['Subject'] = 'marit@ashgrove.example', 'tomas@fernhill.example', 'Minutes'
    message.set_content('Here they are.')
    message.add_attachment(file.read_bytes(), 'application', 'octet-stream', filename=file.name)
    smtplib.SMTP('localhost').send_message(message)
    mailbox.mbox('Sent').add(message)
    "
